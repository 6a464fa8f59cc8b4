## -*- texinfo -*-
## @deftypefn  {} {} gpu_profile (@var{action})
## @deftypefnx {} {@var{p} =} gpu_profile ("info")
## @deftypefnx {} {} gpu_profile ()
## Record the calls, device time and bytes of each kind of operation.
##
## @var{action} is @qcode{"on"}, @qcode{"off"} or @qcode{"clear"}.  @var{p} is a
## struct array with the fields @code{name}, @code{calls}, @code{seconds} and
## @code{bytes}; the bare call prints it, longest first.  An operation's time
## leaves out that of the operations it calls, so the times add up.
##
## Transfers of arrays are named @qcode{"upload"} and @qcode{"download"}.  The few
## bytes that steer the program, such as the condition of an @code{if}, are
## @qcode{"readback"}, and a function that ran on the host is @qcode{"host"} and
## its name.
##
## @example
## gpu_profile ("on");
## total = gather (sum (exp (gpuArray (rand (1000, 1)))));
## gpu_profile ("off");
## p = gpu_profile ("info");
## gpu_profile ("clear");
## @end example
## @seealso{gputimeit}
## @end deftypefn

function varargout = gpu_profile (varargin)
  if (nargin > 0 || nargout > 0)
    [varargout{1:nargout}] = __gpu__ ("gpu_profile", varargin{:});
    return;
  endif
  entries = __gpu__ ("gpu_profile");
  [~, order] = sort ([entries.seconds], "descend");
  printf ("%-20s %9s %11s %11s %8s\n", "Operation", "Calls", "Time (ms)", "MB", "GB/s");
  for e = entries(order)(:)'
    printf ("%-20s %9d %11.3f %11.3f %8.1f\n", e.name, e.calls, 1e3 * e.seconds, e.bytes / 1e6,
            e.bytes / max (e.seconds, 1e-9) / 1e9);
  endfor
endfunction

%!test
%! gpu_profile ("clear");
%! gpu_profile ("on");
%! gather (gpuArray (ones (10)));
%! gpu_profile ("off");
%! gather (gpuArray (ones (10)));
%! p = gpu_profile ("info");
%! assert ({sort({p.name}), [p.calls], [p.bytes]}, {{"download", "upload"}, [1, 1], [800, 800]});
%! assert (regexp (evalc ("gpu_profile ()"), 'upload +1 '));
%! gpu_profile ("clear");
%! assert (isempty (gpu_profile ("info")));

%!error <ACTION must be "on", "off", "clear" or "info"> gpu_profile ("start")
