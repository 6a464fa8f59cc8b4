## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} canUseGPU ()
## Return true if there is a GPU that the package can use.
##
## Without one every function still works, on the CPU back end.
##
## @example
## x = rand (1000, 1);
## if (canUseGPU ())
##   x = gpuArray (x);
## endif
## @end example
## @seealso{gpuDeviceCount, gpuDevice}
## @end deftypefn

function tf = canUseGPU (varargin)
  tf = __gpu__ ("canUseGPU", varargin{:});
endfunction

%!assert (canUseGPU (), gpuDeviceCount () > 0)

%!error <takes 0 arguments \(got 1\)> canUseGPU (1)
