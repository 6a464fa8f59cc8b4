## gpuArray method.  See the help of convn.

function c = convn (a, b, shape = "full")
  if (isempty (a) || isempty (b) || ndims (a) > 3 || ndims (b) > 3)
    c = __gpu_on_host__ ("convn", a, b, shape);
  else
    c = __gpu__ ("convn", a, b, shape);
  endif
endfunction
