## Free the device's memory, and end the life of every gpuArray.

function reset (device)
  __gpu__ ("gpuDevice", []);
endfunction
