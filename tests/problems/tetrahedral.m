## Linear finite elements for the Laplacian in a ball, as a gpuArray.  The mesh has about
## SIDE^3 / 2 displaced grid points, numbered in shuffled runs of 64.  Each cube between them is
## cut into six tetrahedra about one of its diagonals, which changes at random from plane to plane.

function A = tetrahedral (side)
  [x, y, z] = ndgrid (gpuArray.linspace (-1, 1, side));
  inside = x(:) .^ 2 + y(:) .^ 2 + z(:) .^ 2 < (1 - 2 / side)^2;
  points = [x(:), y(:), z(:)]' + (gpuArray.rand (3, side^3) - 0.5) * 0.6 / side;
  mirrored = gpuArray.rand (side - 1, 3) < 0.5;
  [i, j, k] = ndgrid (gpuArray.colon (1, side - 1));
  flips = [mirrored(i(:),1), mirrored(j(:),2), mirrored(k(:),3)];
  strides = side .^ (0:2);
  first = 1 + ([i(:), j(:), k(:)] - 1 + flips) * strides';
  steps = (1 - 2 * flips) .* strides;
  A = gpuArray (sparse (side^3, side^3));
  for order = perms (1:3)'
    corners = cumsum ([first, steps(:,order)], 2)';
    edges = reshape (points(:,corners(2:4,:)), 3, 3, []) - reshape (points(:,corners(1,:)), 3, 1, []);
    slopes = gpu_inv3x3 (edges);
    slopes = [-sum(slopes); slopes];
    volumes = abs (sum (edges(:,1,:) .* (edges([2 3 1],2,:) .* edges([3 1 2],3,:)
                                         - edges([3 1 2],2,:) .* edges([2 3 1],3,:)))) / 6;
    stiffness = volumes .* pagemtimes (slopes, permute (slopes, [2 1 3]));
    A += sparse (vec (corners(mod (0:15, 4) + 1,:)), vec (corners(floor ((0:15) / 4) + 1,:)),
                 stiffness(:), side^3, side^3);
  endfor
  nodes = find (inside);
  [~, shuffled] = sort (floor (gpuArray.colon (0, numel (nodes) - 1)' / 64) + gpuArray.rand (numel (nodes), 1));
  A = A(nodes(shuffled),nodes(shuffled));
endfunction
