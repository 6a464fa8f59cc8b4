## gpuArray method.  See the help of find.

function varargout = find (varargin)
  [varargout{1:max (nargout, 1)}] = __gpu__ ("find", varargin{:});
endfunction
