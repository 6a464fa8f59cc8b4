## gpuArray method.  See the help of bitshift.

function y = bitshift (x, n, varargin)
  if (nargin == 2)
    y = __gpu__ ("bitshift", x, n);
  else
    y = __gpu_on_host__ ("bitshift", x, n, varargin{:});
  endif
endfunction
