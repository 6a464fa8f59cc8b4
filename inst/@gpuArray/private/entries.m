## The triplets of a matrix as columns on the device.

function [i, j, v] = entries (a)
  [i, j, v] = __gpu__ ("find:columns", gpuArray (a));
endfunction
