## -*- texinfo -*-
## @deftypefn {} {[@var{Y1}, @dots{}] =} pagefun (@var{f}, @var{X1}, @dots{})
## Apply the function @var{f} to each page of the arrays.
##
## The dimensions after the second are broadcast.  With @code{@@mtimes},
## @code{@@mldivide}, @code{@@mrdivide}, @code{@@inv}, the transposes and element-wise
## functions all pages are done at once; any other function is called for each.
##
## @example
## inverses = pagefun (@@inv, gpuArray.rand (3, 3, 1000));
## @end example
## @seealso{pagemtimes, pagemldivide, pageinv}
## @end deftypefn

function varargout = pagefun (f, varargin)
  __gpu_count_arguments__ ("pagefun", nargin, 2, Inf);
  if (! is_function_handle (f))
    error ("gpu:invalid-input", "pagefun: F must be a function handle (it is %s)", class (f));
  endif
  switch (func2str (f))
    case {"mtimes", "mldivide", "inv", "transpose", "ctranspose"}
      whole = str2func (["page" func2str(f)]);
    case "mrdivide"
      whole = @(A, B) pagetranspose (pagemldivide (pagetranspose (B), pagetranspose (A)));
    case {"plus", "minus", "times", "rdivide", "ldivide", "power", "uminus", "abs", "sqrt", "exp", "log", ...
          "conj", "real", "imag", "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "not", "fliplr", "flipud"}
      whole = f;
    otherwise
      whole = @(varargin) __gpu_each_page__ (f, varargin{:});
  endswitch
  [varargout{1:max (nargout, 1)}] = whole (varargin{:});
endfunction

%!assert (gather (pagefun (@mrdivide, gpuArray ([2 4]), cat (3, [2 0; 0 1], [0 1; 4 0]))), cat (3, [1 4], [4 0.5]))
%!assert (pagefun (@det, cat (4, [1 2; 3 4], [2 0; 0 2])), cat (4, -2, 4), 4 * eps)

%!error <F must be a function handle \(it is char\)> pagefun ("inv", 1)
