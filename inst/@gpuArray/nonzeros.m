## gpuArray method.  See the help of nonzeros.

function v = nonzeros (x)
  [~, ~, v] = entries (x);
endfunction
