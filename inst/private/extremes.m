## The results of NAME, which is "mink" or "maxk".

function [B, I] = extremes (name, A, k, varargin)
  if (! (isnumeric (A) || islogical (A)))
    error ("gpu:invalid-input", "%s: A must be numeric or logical (it is %s)", name, class (A));
  endif
  k = whole (name, "K", k, 0);
  if (nargin < 5 && k > 0 && isgpuarray (A) && isreal (A) && ! issparse (A) && ! isempty (A))
    [B, I] = __gpu__ (name, A, k, varargin{:});
    return;
  endif
  dim = [find(size (A) != 1), 1](1);
  if (mod (numel (varargin), 2) && ! isempty (varargin{1}))
    dim = whole (name, "DIM", varargin{1}, 1);
  endif
  method = {};
  if (numel (varargin) > 1)
    option_words (name, varargin(end-1), {"ComparisonMethod"});
    method = option_words (name, varargin(end), {"auto", "real", "abs"});
  endif
  dims = size (A);
  dim = min (dim, numel (dims) + 1);
  dims(end+1:dim) = 1;
  lines = reshape (full (A), prod (dims(1:dim-1)), dims(dim), prod (dims(dim+1:end)));
  k = dims(dim) = min (k, dims(dim));
  direction = merge (strcmp (name, "maxk"), "descend", "ascend");
  if (iscomplex (lines) || any (strcmp (method, "abs")))
    [I, B] = by_two_keys (lines, direction, k, any (strcmp (method, "real")));
  elseif (isfloat (A) && strcmp (name, "maxk"))
    ## A descending sort would put NaN first.
    [I, B] = gpu_argsort_rows (-lines, "ascend", k);
    B = -B;
  else
    [I, B] = gpu_argsort_rows (lines, direction, k);
  endif
  [B, I] = deal (reshape (B, dims), reshape (I, dims));
  if (issparse (A) && ismatrix (B))
    B = sparse (B);
  endif
endfunction

function n = whole (name, what, n, lowest)
  n = __gpu_plain__ (n);
  if (! (isnumeric (n) && isscalar (n) && isreal (n) && n >= lowest && n == fix (n)))
    error ("gpu:invalid-input", "%s: %s must be an integer of at least %d", name, what, lowest);
  endif
endfunction

## Two stable passes: by imaginary part and then by real part, or by angle and then by modulus.
function [I, B] = by_two_keys (lines, direction, k, by_parts)
  [inner, count, outer] = size (lines);
  take = @(X, I) reshape (X((1:inner)' + inner * (I - 1 + count * reshape (0:outer-1, 1, 1, outer))), size (I));
  if (by_parts)
    [major, minor] = deal (real (lines), imag (lines));
  elseif (iscomplex (lines))
    [major, minor] = deal (abs (lines), arg (lines));
  else
    [major, minor] = deal (abs (lines), lines < 0);
  endif
  if (isfloat (major))
    major(isnan (lines)) = NaN;
    minor(isnan (lines)) = false;
  endif
  I = gpu_argsort_rows (minor, direction);
  if (isfloat (major) && strcmp (direction, "descend"))
    [major, direction] = deal (-major, "ascend");
  endif
  I = take (I, gpu_argsort_rows (take (major, I), direction, k));
  B = take (lines, I);
endfunction
