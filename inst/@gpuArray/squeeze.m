## gpuArray method.  See the help of squeeze.

function a = squeeze (a)
  if (ndims (a) > 2)
    dims = size (a);
    a = reshape (a, [dims(dims != 1), 1, 1]);
  endif
endfunction
