## gpuArray method.  See the help of resize.

function y = resize (x, varargin)
  [varargin{:}] = gather (varargin{:});
  dims = [varargin{:}];
  dims(end+1:2) = dims(1);
  if (issparse (x) || numel (dims) < ndims (x))
    y = __gpu_on_host__ ("resize", x, dims);
  else
    kept = arrayfun (@(n) 1:n, min (dims, size (x, 1:numel (dims))), "UniformOutput", false);
    y = at (x, kept{:});
    if (any (dims > size (x, 1:numel (dims))))
      y = put (cast (__gpu_create__ ("zeros", dims), underlyingType (x)), y, kept{:});
    endif
  endif
endfunction
