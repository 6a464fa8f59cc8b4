## -*- texinfo -*-
## @deftypefn  {} {@var{n} =} gpuDeviceCount ()
## @deftypefnx {} {@var{n} =} gpuDeviceCount (@var{which})
## Count the GPUs that the package can use; 0 on the CPU back end.
##
## @var{which} is @qcode{"all"}, @qcode{"supported"} or @qcode{"available"}, which
## all give the same count.
##
## @example
## n = gpuDeviceCount ();
## @end example
## @seealso{gpuDevice, canUseGPU}
## @end deftypefn

function n = gpuDeviceCount (varargin)
  n = __gpu__ ("gpuDeviceCount", varargin{:});
endfunction

%!assert (gpuDeviceCount () > 0, strcmp (gpuDevice ().Backend, "cuda"))

%!error <WHICH must be "all", "supported" or "available"> gpuDeviceCount ("fast")
