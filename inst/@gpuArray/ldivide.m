## gpuArray method.  See the help of ldivide.

function y = ldivide (a, b)
  y = __gpu__ ("rdivide", b, a);
endfunction
