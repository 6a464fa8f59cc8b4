## gpuArray method.  See the help of vec.

function y = vec (x, dim = 1)
  y = reshape (x, [ones(1, dimension ("vec", x, dim) - 1), numel(x), 1]);
endfunction
