## gpuArray method.  See the help of cat.

function y = cat (dim, varargin)
  y = join ("cat", gather (dim), varargin{:});
endfunction
