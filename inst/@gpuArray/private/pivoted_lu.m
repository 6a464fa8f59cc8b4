## Both LU factors in one matrix, and on the host the order of the rows and the
## sign of that permutation.

function [factors, order, parity] = pivoted_lu (a)
  [factors, ~, pivots] = __gpu__ ("lu", a);
  pivots = gather (pivots)';
  order = 1:rows (a);
  swaps = find (pivots != 1:numel (pivots));
  for k = swaps
    order([k, pivots(k)]) = order([pivots(k), k]);
  endfor
  parity = (-1) ^ numel (swaps);
endfunction
