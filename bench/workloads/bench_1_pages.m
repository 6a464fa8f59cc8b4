## Factorisations of many small pages, with their vectors.  Octave's loop is timed on 100 pages and
## scaled.  Each order has 2^24 elements, except where the peers would take seconds.

function results = bench_1_pages (run)
  results = [];
  for row = {"eig", 3, 1e6, "10^6 symmetric 3x3", 20; "svd", 3, 1e6, "10^6 3x3", 200; "mldivide", 16, 1e5, "10^5 of order 16", 2}'
    [kind, n, pages, title, ratio] = row{:};
    results = [results, measure(run, ["pages " kind ", " title], kind, n, pages, "target", {"best", ratio})];
  endfor
  for kind = {"eig", "svd", "chol", "det"}
    for n = [2, 4, 8, 16, 32]
      pages = min (2^24 / n^2, merge (any (strcmp (kind, {"eig", "svd"})), 2^18, Inf));
      results = [results, measure(run, sprintf ("pages %s %dx%d", kind{1}, n, n), kind{1}, n, pages,
                                  "target", {"best", 1}, "groups", {"page factorisations"}, "group_target", {"best", 2})];
    endfor
  endfor
endfunction

function row = measure (run, name, kind, n, pages, varargin)
  row = [];
  if (! run.wants (name))
    return;
  endif
  pages = floor (pages / merge (run.on_gpu, 1, 64));
  args = {gpuArray.rand(n, n, pages)};
  if (any (strcmp (kind, {"eig", "chol", "mldivide"})))
    args{1} = args{1} + pagetranspose (args{1}) + 2 * n * full (eye (n));
  endif
  if (strcmp (kind, "mldivide"))
    args{2} = gpuArray.rand (n, 1, pages);
  endif
  f = str2func (kind);
  count = 1 + strcmp (kind, "eig") + 2 * strcmp (kind, "svd");
  [seconds, got{1:count}] = time_batches (@() pagefun (f, args{:}));
  sample = round (linspace (1, pages, 100));
  args = cellfun (@(X) gather (X(:,:,sample)), args, "UniformOutput", false);
  [octave, wanted] = time_once (@() on_each_page (f, args, count));
  check_close (got{min(count, 2)}(:,:,sample), wanted);
  row = workload (name, seconds, sprintf ("page_factors double %s %d %d", kind, n, pages),
                  "octave", octave * pages / 100, varargin{:});
endfunction

## Of several results the second, which has the values.
function Y = on_each_page (f, args, count)
  for p = size (args{1}, 3):-1:1
    [results{1:count}] = f (cellfun (@(X) X(:,:,p), args, "UniformOutput", false){:});
    Y(:,:,p) = full (results{min(count, 2)});
  endfor
endfunction
