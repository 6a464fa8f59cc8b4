## Starting up, reading a file, and jobs of ten times the usual size.

function results = bench_9_everyday (run)
  results = [start_up(run), reading(run), growth(run)];
endfunction

## The median of three new Octaves.  The first call opens the device.
function results = start_up (run)
  results = [];
  if (run.wants ("start-up"))
    script = [run.folder "/start.m"];
    fid = fopen (script, "w");
    fputs (fid, ["pkg ('local_list', [getenv('GPU_PACKAGES') '/list']); " ...
                 "tic; pkg load gpu; disp (toc); tic; gpu_inv3x3 (eye (3)); disp (toc);"]);
    fclose (fid);
    for k = 1:3
      [~, output] = system (["${OCTAVE:-octave-cli} --norc --quiet --no-history '" script "' 2>/dev/null"]);
      seconds(k,:) = sscanf (output, "%f");
    endfor
    results = [workload("start-up: pkg load", median (seconds(:,1)), "", "beside", struct ("allowed", 0.05),
                        "target", {"allowed", 1}), ...
               workload("start-up: first call", median (seconds(:,2)), "")];
  endif
endfunction

## Octave's fscanf and sparse are timed on a tenth of the entries and scaled.
function results = reading (run)
  results = [];
  name = "gpu_mmread of 10^7 entries";
  if (run.wants (name))
    count = 1e6;
    entries = [randi(1e6, 2, count); randn(1, count)];
    text = sprintf ("%d %d %.17g\n", entries);
    file = [run.folder "/entries.mtx"];
    fid = fopen (file, "w");
    fprintf (fid, "%%%%MatrixMarket matrix coordinate real general\n1000000 1000000 %d\n", 10 * count);
    start = ftell (fid);
    for copy = 1:10
      fwrite (fid, text);
    endfor
    fclose (fid);
    [seconds, A] = time_once (@() gpu_mmread (file));
    [plain, expected] = time_once (@() read_plainly (file, start, count));
    check_close (A, 10 * expected);
    results = workload (name, seconds, "", "octave", 10 * plain, "target", {"Octave", 5});
  endif
endfunction

function A = read_plainly (file, start, count)
  fid = fopen (file);
  fseek (fid, start);
  entries = fscanf (fid, "%d %d %f", [3, count]);
  fclose (fid);
  A = sparse (entries(1,:), entries(2,:), entries(3,:), 1e6, 1e6);
endfunction

## Each job makes its input of a given size, and returns its work and a check of the result.
function results = growth (run)
  results = [];
  usual = merge (run.on_gpu, 2^22, 2^19);
  for job = {"inverses", @inverses; "sort", @rows_of_256; "expression", @expression
             "assembly", @assembly; "multigrid cg", @multigrid}'
    name = ["tenfold " job{1}];
    if (run.wants (name))
      for k = 1:2
        [work, is_right] = job{2} (usual * 10^(k - 1));
        wait (gpuDevice ());
        __gpu__ ("test:peak memory");
        before = gpuDevice ().UsedMemory;
        result = work ();
        wait (gpuDevice ());
        bytes(k) = __gpu__ ("test:peak memory") - before;
        seconds(k) = time_batches (work);
        assert (gather (is_right (result)));
        clear work is_right result;
      endfor
      results = [results, workload(name, seconds(2), "", "beside", struct ("linear", 10 * seconds(1)),
                                   "target", {"linear", 0.9}, "memory", bytes(2) / (10 * bytes(1)))];
    endif
  endfor
endfunction

function [work, is_right] = inverses (n)
  X = gpuArray.rand (3, 3, n) + 3 * gpuArray.eye (3);
  [work, is_right] = deal (@() gpu_inv3x3 (X), @(Y) norm (Y(:,:,end) * X(:,:,end) - eye (3), 1) < 1e-14);
endfunction

function [work, is_right] = rows_of_256 (n)
  A = gpuArray.rand (n / 32, 256);
  [work, is_right] = deal (@() gpu_argsort_rows (A), @(idx) all (diff (A(end,idx(end,:))) >= 0));
endfunction

function [work, is_right] = expression (n)
  a = gpuArray.rand (8 * n, 1);
  [work, is_right] = deal (@() a .* exp (-a), @(y) abs (mean (y) - 1 + 2 / e) < 1e-2);
endfunction

function [work, is_right] = assembly (n)
  [i, j] = deal (gpuArray.randi (n / 4, 2 * n, 1), gpuArray.randi (n / 4, 2 * n, 1));
  [work, is_right] = deal (@() sparse (i, j, 1), @(S) sum (nonzeros (S)) == 2 * n);
endfunction

function [work, is_right] = multigrid (n)
  A = poisson (round ((n / 4)^(1/3)), 3);
  b = gpuArray.ones (rows (A), 1);
  [work, is_right] = deal (@() gpu_pcg (A, b, 1e-8, [], "amg"), @(x) norm (b - A * x) <= 1.001e-8 * norm (b));
endfunction
