## A itself or a gpuArray of it, at random.

function a = somewhere (a)
  if (rand () < 0.5)
    a = gpuArray (a);
  endif
endfunction
