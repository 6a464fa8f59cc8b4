## The value of "end" as subscript K of COUNT.

function last = end (a, k, count)
  dims = [size(a), ones(1, k)];
  last = prod (dims(k:merge (k < count, k, numel (dims))));
endfunction
