## Lloyd's algorithm for K centres of N random points with WIDTH coordinates.
## PLACE is @gpuArray, or @double to run on the host.

function centres = k_means (place = @gpuArray, n = 1e5, steps = 20, k = 12, width = 2)
  points = feval (merge (isgpuarray (place (0)), @(m, n) gpuArray.rand (m, n), @rand), n, width);

  centres = points(1:k,:);
  for step = 1:steps
    [~, nearest] = min (sumsq (centres, 2)' - points * (2 * centres'), [], 2);
    members = double (nearest == 1:k);
    centres = (members' * points) ./ sum (members)';
  endfor
  if (nargout == 0)
    show (accumarray (ceil (100 * points(:,1:2)), nearest, [100, 100], @max), "The cluster of each point");
    clear centres;
  endif
endfunction
