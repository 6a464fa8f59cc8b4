## 1, 2, 3 and so on, in an array of size DIMS.

function y = counting (varargin)
  y = __gpu__ ("gpuArray:positions", [varargin{:}]) + 1;
endfunction
