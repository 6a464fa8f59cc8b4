## A(SUBSCRIPTS).  Inside a method, brackets would index the object itself.

function y = at (a, varargin)
  y = __gpu__ ("subsref", a, varargin{:});
endfunction
