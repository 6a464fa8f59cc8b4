## min and max.

function varargout = extreme (name, x, other = [], varargin)
  varargin(strcmpi (varargin, "omitnan")) = [];
  if (nargin == 3 && nargout < 2)
    varargout = {__gpu__(name, x, other)};
  elseif (! isempty (other))
    error ("gpu:invalid-input", "%s: two arrays allow neither DIM nor a second output", name);
  elseif (isempty (x) || issparse (x) || numel (varargin) > 1)
    args = merge (isempty (varargin), {}, [{[]}, varargin]);
    [varargout{1:nargout}] = __gpu_on_host__ (name, x, args{:});
  elseif (nargout < 2 && isscalar (varargin) && isnumeric (varargin{1}) && numel (varargin{1}) > 1)
    for dim = gather (varargin{1})(:)'
      x = __gpu__ ([name ":along"], x, dim);
    endfor
    varargout = {x};
  else
    [varargout{1:nargout}] = __gpu__ ([name ":along"], x, varargin{:});
  endif
endfunction
