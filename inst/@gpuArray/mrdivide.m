## gpuArray method.  See the help of mrdivide.

function y = mrdivide (a, b)
  if (isscalar (b))
    y = __gpu__ ("rdivide", a, full (b));
  else
    y = (b' \ a')';
  endif
endfunction
