## gpuArray method.  See the help of std.

function varargout = std (varargin)
  [varargout{1:max (nargout, 1)}] = var (varargin{:});
  varargout{1} = sqrt (varargout{1});
endfunction
