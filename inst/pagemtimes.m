## -*- texinfo -*-
## @deftypefn  {} {@var{C} =} pagemtimes (@var{A}, @var{B})
## @deftypefnx {} {@var{C} =} pagemtimes (@var{A}, @var{opA}, @var{B}, @var{opB})
## Multiply each page of @var{A} by the same page of @var{B}.
##
## The dimensions after the second are broadcast, and a page that is a scalar
## scales.  @var{opA} and @var{opB} are @qcode{"none"}, @qcode{"transpose"} or
## @qcode{"ctranspose"}.  @var{C} is a @code{gpuArray} if either array is.
##
## @example
## J = rand (3, 3, 1000);
## metric = pagemtimes (J, "transpose", J, "none");
## @end example
## @seealso{pagemldivide, pageinv, pagefun}
## @end deftypefn

function C = pagemtimes (A, B, varargin)
  if (nargin == 4)
    [A, B] = deal (turn (A, B), turn (varargin{:}));
  elseif (nargin != 2)
    error ("gpu:invalid-input", "pagemtimes: Invalid call: takes 2 or 4 arguments (got %d)", nargin);
  endif
  if (columns (A) != rows (B) && (rows (A) * columns (A) == 1 || rows (B) * columns (B) == 1))
    C = A .* B;
  else
    C = __gpu__ ("pagemtimes", A, B);
  endif
endfunction

function X = turn (X, op)
  if (any (strcmpi (op, {"transpose", "ctranspose"})))
    X = feval (["page" lower(op)], X);
  elseif (! strcmpi (op, "none"))
    error ("gpu:invalid-input", "pagemtimes: an option must be \"none\", \"transpose\" or \"ctranspose\"");
  endif
endfunction

%!assert (pagemtimes (cat (3, [1 2], [3 4]), [1; 1]), cat (3, 3, 7))
%!assert (pagemtimes ([1i; 2], "ctranspose", cat (3, [1; 1], [0; 1]), "none"), cat (3, 2 - 1i, 2))

%!error <nonconformant arguments \(op1 is 2x2x2, op2 is 2x2x3\)> pagemtimes (ones (2, 2, 2), ones (2, 2, 3))
%!error <an option must be> pagemtimes (1, "t", 1, "none")
