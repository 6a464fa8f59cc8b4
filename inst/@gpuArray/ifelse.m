## gpuArray method.  See the help of ifelse.

function y = ifelse (mask, a, b)
  y = merge (mask, a, b);
endfunction
