## gpuArray method.  See the help of meshgrid.

function [xx, yy, zz] = meshgrid (x, y = x, z = y)
  if (nargin < 3 && nargout < 3)
    [yy, xx] = ndgrid (y, x);
  else
    [yy, xx, zz] = ndgrid (y, x, z);
  endif
endfunction
