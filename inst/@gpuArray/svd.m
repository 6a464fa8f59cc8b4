## gpuArray method.  See the help of svd.

function [u, s, v] = svd (a, varargin)
  if (! is_plain_matrix (a) || nargin > 2 || ! all (isfinite (a), "all"))
    [results{1:max (nargout, 1)}] = __gpu_on_host__ ("svd", a, varargin{:});
    [u, s, v] = [results, {[], []}]{1:3};
    return;
  endif
  ## Releases of Octave differ in what 0 means for a wide matrix.
  wide = rows (a) < columns (a);
  [~, sample] = svd (ones (2 - wide, 1 + wide), varargin{:});
  tall = merge (wide, a', a);
  width = merge (isscalar (sample), columns (tall), rows (tall));
  [~, failed, u, s, v] = __gpu__ ("svd", tall, width * (nargout > 1));
  if (failed)
    error ("gpu:device", "svd: failed to converge");
  elseif (nargout < 2)
    u = s;
    return;
  endif
  [s, v] = deal (resize (diag (s), width, columns (tall)), v');
  if (wide)
    [u, s, v] = deal (v, s', u);
  endif
endfunction
