## Rebuild a loaded gpuArray.  From a MAT file its handle is an array of bytes.

function a = loadobj (a)
  if (isinteger (a.handle))
    a = __gpu__ ("load", a.handle);
  else
    a = __gpu__ ("gpuArray", a);
  endif
endfunction
