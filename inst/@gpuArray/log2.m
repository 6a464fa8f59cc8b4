## gpuArray method.  See the help of log2.

function [y, exponent] = log2 (x)
  if (nargout < 2)
    y = __gpu__ ("log2", x);
  else
    [y, exponent] = __gpu_on_host__ ("log2", x);
  endif
endfunction
