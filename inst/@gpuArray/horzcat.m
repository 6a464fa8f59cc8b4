## gpuArray method.  See the help of horzcat.

function y = horzcat (varargin)
  y = join ("horzcat", 2, varargin{:});
endfunction
