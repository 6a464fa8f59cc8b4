## A(SUBSCRIPTS), by the gateway: it takes a host array with device subscripts too.

function y = at (a, varargin)
  y = __gpu__ ("subsref", a, varargin{:});
endfunction
