## gpuArray method.  See the help of vertcat.

function y = vertcat (varargin)
  y = join ("vertcat", 1, varargin{:});
endfunction
