## gpuArray method.  See the help of complex.

function z = complex (re, im)
  if (nargin == 1)
    [re, im] = deal (real (re), imag (re));
  endif
  z = __gpu__ ("complex", re, im);
endfunction
