## gpuArray method.  See the help of numel.

function n = numel (a, varargin)
  n = numel (__gpu__ ("outline", a), varargin{:});
endfunction
