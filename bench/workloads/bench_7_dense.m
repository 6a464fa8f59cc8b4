## Fused expressions, reductions, small pages and transfers.

function results = bench_7_dense (run)
  results = [];
  count = merge (run.on_gpu, 2^26, 2^22);
  if (run.wants ("dense a.*b + c.*exp(-a.*a)"))
    f = @(a, b, c) a .* b + c .* exp (-a .* a);
    args = arrayfun (@(~) gpuArray.rand (count, 1), 1:3, "UniformOutput", false);
    [seconds, y] = time_batches (@() f (args{:}));
    args = cellfun (@(a) gather (a(1:16:end)), args, "UniformOutput", false);
    [plain, expected] = time_once (@() f (args{:}));
    check_close (y(1:16:end), expected);
    results = workload ("dense a.*b + c.*exp(-a.*a)", seconds, sprintf ("expression double %d", count),
                        "octave", 16 * plain, "bytes", 32 * count, "target", {"limit", 1 / 1.15});
  endif

  ## Each sum feeds the next, so none can be dropped.
  if (run.wants ("dense 500 times a + a"))
    a = gpuArray.rand (100, 1);
    [seconds, b] = time_batches (@() double_often (a, 500));
    check_close (b, gather (a) * 2^500);
    results = [results, workload("dense 500 times a + a", seconds, "small double 100 500", "target", {"PyTorch", 0.5})];
  endif

  for m = [sqrt(count), 32, count / 32]
    for dim = 1:2
      name = sprintf ("dense sum of %dx%d along %d", m, count / m, dim);
      if (run.wants (name))
        A = gpuArray.rand (m, count / m);
        [seconds, s] = time_batches (@() sum (A, dim));
        part = circshift ({":", [1, numel(s)]}, dim - 1);
        check_close (s(part{:}), sum (gather (A(part{:})), dim));
        results = [results, workload(name, seconds, sprintf ("total double %d %d %d", size (A), dim),
                                     "bytes", sizeof (A) + sizeof (s), "target", {"limit", 0.8})];
      endif
    endfor
  endfor

  if (run.wants ("dense pagemtimes 3x3"))
    pages = merge (run.on_gpu, 1e7, 1e6);
    [A, B] = deal (gpuArray.rand (3, 3, pages), gpuArray.rand (3, 3, pages));
    [seconds, C] = time_batches (@() pagemtimes (A, B));
    check_close (C(:,:,end), gather (A(:,:,end)) * gather (B(:,:,end)));
    results = [results, workload("dense pagemtimes 3x3", seconds, sprintf ("pages double 3 %d", pages),
                                 "bytes", 3 * sizeof (A), "target", {"limit", 1 / 1.2})];
  endif

  if (run.on_gpu && (run.wants ("upload 1 GiB") || run.wants ("download 1 GiB")))
    G = gpuArray.rand (2^27, 1);
    [down, host] = time_batches (@() gather (G));
    [up, back] = time_batches (@() gpuArray (host));
    assert (isequal (back, G));
    results = [results, workload("upload 1 GiB", up, sprintf ("upload double %d", 2^27), "target", {"CuPy", 2}), ...
               workload("download 1 GiB", down, sprintf ("download double %d", 2^27), "target", {"CuPy", 2})];
  endif
endfunction

function a = double_often (a, count)
  for k = 1:count
    a = a + a;
  endfor
endfunction
