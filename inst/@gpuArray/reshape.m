## gpuArray method.  See the help of reshape.

function y = reshape (a, varargin)
  [varargin{:}] = gather (varargin{:});
  open = cellfun ("isempty", varargin);
  if (nnz (open) == 1 && nargin > 2)
    known = prod ([varargin{:}]);
    if (known > 0 && mod (numel (a), known) != 0)
      error ("gpu:size-mismatch",
             "reshape: SIZE is not divisible by the product of known dimensions (= %d)", known);
    endif
    varargin{open} = numel (a) / max (known, 1);
  endif
  dims = [varargin{:}];
  if (numel (dims) < 2 || (nargin > 2 && numel (dims) != nargin - 1))
    error ("gpu:invalid-input", "reshape: SIZE must have 2 or more dimensions, and at most one []");
  endif
  y = __gpu__ ("reshape", a, dims);
endfunction
