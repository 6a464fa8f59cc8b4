## gpuArray method.  See the help of uplus.

function a = uplus (a)
  if (islogical (a))
    a = double (a);
  endif
endfunction
