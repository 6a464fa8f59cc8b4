## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __gpu_compat__ (@var{name}, @dots{})
## Internal function: what the functions that @code{gpu_compat} adds all do.
## @end deftypefn

function varargout = __gpu_compat__ (name, varargin)
  marks = strcmp (varargin, "gpuArray");
  if (any (marks))
    varargout = {__gpu_create__(name, varargin{! marks})};
  elseif (strcmp (name, "randi"))
    [varargout{1:nargout}] = feval (getappdata (0, "__gpu_randi__"), varargin{:});
  else
    [varargout{1:nargout}] = builtin (name, varargin{:});
  endif
endfunction
