## -*- texinfo -*-
## @deftypefn  {} {} gpu_compat ("on")
## @deftypefnx {} {} gpu_compat ("off")
## @deftypefnx {} {@var{state} =} gpu_compat (@dots{})
## Allow MATLAB's @code{zeros (@var{n}, "gpuArray")}, and the same for @code{ones},
## @code{eye}, @code{Inf}, @code{NaN}, @code{true}, @code{false}, @code{rand},
## @code{randn} and @code{randi}.  It also allows a row of several host numbers in
## brackets with a @code{gpuArray}, as in @code{[@var{G}; 0, 1]}.
##
## This puts functions in front of Octave's own, which makes every call of them
## slower, so it is off until asked for.  @code{gpuArray.zeros (@var{n})} and
## @code{zeros (@var{n}, "like", @var{G})} always work.  @var{state} is
## @qcode{"on"} or @qcode{"off"}, as it was before the call.
##
## @example
## gpu_compat ("on");
## G = zeros (100, "single", "gpuArray");
## gpu_compat ("off");
## @end example
## @seealso{gpuArray}
## @end deftypefn

function state = gpu_compat (wanted = [], varargin)
  __gpu_count_arguments__ ("gpu_compat", nargin, 0, 1);
  folder = fullfile (fileparts (mfilename ("fullpath")), "private", "compat");
  is_on = any (strcmp (ostrsplit (path (), pathsep ()), folder));
  if (nargin > 0 && ! any (strcmpi (wanted, {"on", "off"})))
    error ("gpu:invalid-input", "gpu_compat: the argument must be \"on\" or \"off\"");
  elseif (strcmpi (wanted, "on") && ! is_on)
    ## randi is no built-in, so only a handle made now can reach it afterwards.
    setappdata (0, "__gpu_randi__", @randi);
    warning ("off", "Octave:shadowed-function", "local");
    addpath (folder);
  elseif (strcmpi (wanted, "off") && is_on)
    rmpath (folder);
  endif
  if (nargout > 0 || nargin == 0)
    state = merge (is_on, "on", "off");
  endif
endfunction

%!test
%! gpu_compat ("on");
%! unwind_protect
%!   assert (gather (ones (2, 3, "single", "gpuArray")), ones (2, 3, "single"));
%!   assert (isgpuarray (randi (5, 2, "gpuArray")) && isgpuarray (true (2, "gpuArray")));
%!   assert ({zeros(1, 2), randi([3, 3]), Inf, gpu_compat()}, {[0, 0], 3, 1 / 0, "on"});
%!   assert (gather ([gpuArray([1, 2]); 3, 4]), [1, 2; 3, 4]);
%! unwind_protect_cleanup
%!   gpu_compat ("off");
%! end_unwind_protect
%! assert (exist ("zeros"), 5);

%!error <must be "on" or "off"> gpu_compat (1)
