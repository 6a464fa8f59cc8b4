## gpuArray method.  See the help of histc.

function [counts, bins] = histc (x, edges, dim = [])
  is_given = ! isempty (dim); # For an empty X, Octave has a default of its own.
  dim = dimension ("histc", x, dim);
  list = full (gather (edges)(:));
  if (isempty (x) || isempty (list) || iscomplex (x) || iscomplex (edges) || ! issorted (list) || isnan (list(end)))
    [counts, bins] = __gpu_on_host__ ("histc", x, edges, {dim}{is_given});
    return;
  endif
  x = full (gpuArray (x));
  if (isfloat (x) && isfloat (edges) && ! strcmp (underlyingType (x), underlyingType (edges)))
    [x, edges] = deal (single (x), single (edges));
  endif
  counts = __gpu__ ("histc", edges, x, dim);
  if (nargout > 1)
    bins = __gpu__ ("lookup", edges, x) .* (x <= gpuArray (edges)(end));
  endif
endfunction
