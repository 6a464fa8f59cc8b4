## -*- texinfo -*-
## @deftypefn {} {} wait (@var{device})
## Wait until @var{device}, from @code{gpuDevice}, has finished all its work.
##
## Operations on a @code{gpuArray} return before they are done, so wait before
## reading a clock.
##
## @example
## A = gpuArray (rand (500));
## tic; B = A * A; wait (gpuDevice ()); seconds = toc;
## @end example
## @seealso{gputimeit, gpuDevice}
## @end deftypefn

function wait (device, varargin)
  if (nargin != 1)
    __gpu_count_arguments__ ("wait", nargin, 1);
  elseif (! isa (device, "gpuDevice"))
    error ("gpu:invalid-input", "wait: DEVICE must be a gpuDevice (it is %s)", class (device));
  endif
  __gpu__ ("wait");
endfunction

%!test
%! B = gpuArray ([1 2; 3 4]) * [1; 1];
%! wait (gpuDevice ());
%! assert (gather (B), [3; 7]);

%!error <DEVICE must be a gpuDevice \(it is double\)> wait (1)
