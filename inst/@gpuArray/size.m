## gpuArray method.  See the help of size.

function varargout = size (a, varargin)
  if (nargin > 1)
    [varargin{:}] = gather (varargin{:});
  endif
  if (isobject (a))
    a = __gpu__ ("outline", a);
  endif
  [varargout{1:max (nargout, 1)}] = size (a, varargin{:});
endfunction
