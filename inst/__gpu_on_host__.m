## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __gpu_on_host__ (@var{f}, @dots{})
## Internal function: call @var{f} on host copies of the arguments, and move its
## numeric results to the device.  This warns once for each function and shows in
## the profile, unless every gpuArray is empty or a scalar.
## @end deftypefn

function varargout = __gpu_on_host__ (f, varargin)
  persistent warned = struct ();
  name = f;
  if (! ischar (f))
    name = "subsasgn";
  endif
  on_device = cellfun ("isclass", varargin, "gpuArray");
  costly = any (cellfun ("numel", varargin(on_device)) > 1);
  if (costly && ! isfield (warned, name))
    warned.(name) = true;
    warning ("gpu:host-fallback", "%s: this call runs on the host, with a copy in each direction", name);
  endif
  [varargin{:}] = gather (varargin{:});
  start = tic ();
  [varargout{1:nargout}] = feval (f, varargin{:});
  if (costly)
    __gpu__ ("gpu_profile:book", ["host " name], toc (start));
  endif
  for k = find (cellfun ("isnumeric", varargout) | cellfun ("islogical", varargout))
    varargout{k} = gpuArray (varargout{k});
  endfor
endfunction
