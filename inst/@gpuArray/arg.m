## gpuArray method.  See the help of arg.

function y = arg (z)
  y = angle (z);
endfunction
