## -*- texinfo -*-
## @deftypefn {} {@var{A} =} __gpu_create_like__ (@var{name}, @dots{})
## Internal function: @code{zeros} or one of its kin, where an argument is a
## gpuArray.  Only one after @qcode{"like"} puts the result on the device.
## @end deftypefn

function A = __gpu_create_like__ (name, varargin)
  if (nargin < 3 || ! strcmp (varargin{end-1}, "like") || ! isgpuarray (varargin{end}))
    [varargin{:}] = gather (varargin{:});
    A = feval (name, varargin{:});
    return;
  endif
  model = varargin{end};
  if (any (strcmp (name, {"true", "false"})))
    A = __gpu_create__ (name, varargin{1:end-2});
  elseif (issparse (model) && any (strcmp (name, {"zeros", "eye"})))
    A = __gpu_create__ ("speye", varargin{1:end-2}) * strcmp (name, "eye");
    A = cast (A, underlyingType (model));
  elseif (strncmp (name, "rand", 4))
    A = __gpu_create__ (name, varargin{1:end-2}, underlyingType (model));
  else
    A = cast (__gpu_create__ (name, varargin{1:end-2}), "like", model);
  endif
endfunction
