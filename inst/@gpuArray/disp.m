## gpuArray method.  See the help of disp.

function varargout = disp (a)
  if (existsOnGPU (a))
    [varargout{1:nargout}] = disp (gather (a));
  else
    [varargout{1:nargout}] = disp ("  (the data no longer exists: the device has been reset)");
  endif
endfunction
