## PageRank of a generated graph of N pages, a few of which attract most links.
## The graph is made and ranked on the device; the profile of the loop is printed.

function [ranks, links] = pagerank (n = 1e5)
  sources = gpuArray.randi (n, 10 * n, 1);
  targets = floor (n * gpuArray.rand (10 * n, 1) .^ 3) + 1;
  links = spones (sparse (targets, sources, 1, n, n));
  degrees = full (sum (links, 1))';
  ranks = gpuArray.ones (n, 1) / n;

  gpu_profile ("clear");
  gpu_profile ("on");
  do
    old = ranks;
    ## A page without links passes its rank to all.
    ranks = 0.85 * (links * (old ./ max (degrees, 1))) + (0.15 + 0.85 * sum (old .* (degrees == 0))) / n;
  until (norm (ranks - old, 1) < 1e-10)
  gpu_profile ("off");

  if (nargout == 0)
    [best, page] = max (ranks);
    printf ("Of %d pages with %d links, page %d ranks first, at %.4g.\n\n", n, nnz (links), page, best);
    gpu_profile ();
    clear ranks;
  endif
endfunction
