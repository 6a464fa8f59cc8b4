## gpuArray method.  See the help of lgamma.

function y = lgamma (x)
  y = gammaln (x);
endfunction
