## Train a softmax classifier by mini-batches on N generated documents, each a
## sparse row of word counts.  The profile of the training loop is printed.

function accuracy = softmax_classifier (n = 1e5, words = 2e4, classes = 10)
  ## Each class prefers its own share of the words.
  labels = gpuArray.randi (classes, n, 1);
  typical = classes * floor (gpuArray.rand (n, 20) * words / classes) + labels;
  chosen = merge (gpuArray.rand (n, 20) < 0.3, typical, gpuArray.randi (words, n, 20));
  features = sparse (repmat (gpuArray.colon (1, n)', 1, 20), chosen, 1, n, words);
  [training, batch] = deal (0.9 * n, 1000);
  weights = gpuArray.zeros (words, classes);

  gpu_profile ("clear");
  gpu_profile ("on");
  for step = 1:200
    picked = gpuArray.randi (training, batch, 1);
    X = features(picked,:);
    truth = gpu_onehot (labels(picked), classes);
    scores = X * weights;
    scores -= max (scores, [], 2);
    log_p = scores - log (sum (exp (scores), 2));
    loss = -gpu_trace_prod (log_p, truth, "transb", "t") / batch;
    weights = gpu_gemm (X, exp (log_p) - truth, "transa", "t", "alpha", -0.05, "c", weights);
  endfor
  gpu_profile ("off");

  [~, guesses] = max (features(training+1:n,:) * weights, [], 2);
  accuracy = gather (mean (guesses == labels(training+1:n)));
  if (nargout == 0)
    printf ("The last loss is %.3f, and %.1f%% of unseen documents are classified rightly.\n\n", loss, 100 * accuracy);
    gpu_profile ();
    clear accuracy;
  endif
endfunction
