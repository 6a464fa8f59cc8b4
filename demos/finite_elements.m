## A whole finite-element job on the device: Poisson's equation in a cube of CELLS^3 distorted
## cells, each cut into six tetrahedra.  Returns the largest error against the exact field.

function deviation = finite_elements (cells = 48)
  side = cells + 1;
  [x, y, z] = ndgrid (gpuArray.linspace (0, 1, side));
  bump = sin (pi * x) .* sin (pi * y) .* sin (pi * z);
  points = [x(:), y(:), z(:)]' + [0.1; -0.05; 0.08] .* bump(:)';

  ## A tetrahedron walks from a cell's first corner to the opposite one, along each axis in turn.
  nodes = reshape (gpuArray.colon (1, side^3), side, side, side);
  walks = cumsum ([zeros(6, 1), perms(side .^ (0:2))], 2)';
  corners = reshape (walks(:) + vec (nodes(1:cells,1:cells,1:cells))', 4, []);

  ## The rows of a Jacobian's inverse are the gradients of three of the four shape functions.
  J = reshape (points(:,corners(2:4,:)), 3, 3, []) - reshape (points(:,corners(1,:)), 3, 1, []);
  slopes = gpu_inv3x3 (J);
  slopes = [-sum(slopes); slopes];
  normals = J([2 3 1],2,:) .* J([3 1 2],3,:) - J([3 1 2],2,:) .* J([2 3 1],3,:);
  volumes = abs (sum (J(:,1,:) .* normals)) / 6;
  stiffness = volumes .* pagemtimes (slopes, "none", slopes, "transpose");
  K = sparse (corners([1:4, 1:4, 1:4, 1:4],:), corners(repelem (1:4, 4),:), reshape (stiffness, 16, []));
  masses = accumarray (corners(:), repelem (volumes(:) / 4, 4));

  ## The field is given on the boundary, and its Laplacian inside.
  exact = prod (sin (pi * points))' + points(1,:)';
  source = 3 * pi^2 * (exact - points(1,:)');
  free = vec (nodes(2:cells,2:cells,2:cells));
  u = exact;
  u(free) = 0;
  rhs = masses(free) .* source(free) - K(free,:) * u;
  [u(free), ~, relres, iter, resvec] = gpu_pcg (K(free,free), rhs, 1e-8, [], "auto");
  deviation = gather (norm (u - exact, Inf));

  if (nargout == 0)
    printf ("%d tetrahedra and %d unknowns: residual %.1e after %d iterations, error %.1e.\n",
            columns (corners), numel (free), relres, iter, deviation);
    if (can_draw ())
      subplot (1, 2, 1);
      semilogy (0:numel (resvec) - 1, resvec / resvec(1));
      xlabel ("Iteration");
      ylabel ("Relative residual");
      subplot (1, 2, 2);
    endif
    show (reshape (u, side, side, side)(:,:,ceil (side / 2)), "The field in the middle plane");
    clear deviation;
  endif
endfunction
