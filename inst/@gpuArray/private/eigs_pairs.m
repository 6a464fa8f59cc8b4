## The eigenpairs of a pencil that lie in the span of Q: the best COUNTS of them, or for "be" so many
## from the low end and from the high end.  A pair is left out unless its true residual is within TOL
## or rounding, for eigenvalues up to REACH.  The vectors have x' B x = 1.
##
## They are found from A, or from the factors of a SOLVER with A - sigma B if that is given.

function [X, d] = eigs_pairs (pencil, Q, counts, reach, tol, solver = {})
  if (numel (counts) > 1)
    Q *= orthonormaliser (gather (Q' * Q));
  endif
  BQ = __gpu__ ("eigs:apply", mass_factors (pencil), Q);
  is_solver = ! isempty (solver);
  image = by_columns (merge (is_solver, solver, {pencil.A, "times"}), merge (is_solver, BQ, Q));
  mass = gather (Q' * BQ);
  [Y, d] = projected_pairs (pencil, Q, BQ, image, mass, is_solver);
  order = choose (d, pencil, counts);
  [Y, d] = deal (Y(:,order), d(order));
  X = Q * Y;
  if (is_solver && is_function_handle (pencil.A))
    inverses = 1 ./ (d - pencil.sigma);
    [residual, scale] = deal (image * Y - X .* inverses.', max (abs (inverses)));
  else
    shift = merge (ischar (pencil.sigma), 0, abs (pencil.sigma));
    if (is_solver)
      image = pencil.A * Q;
    endif
    residual = image * Y - (BQ * Y) .* d.';
    if (is_solver)
      d += corrections (pencil, BQ, Y, residual, abs (d) < shift / 1024);
    endif
    scale = pencil.norm_A + max (abs (d), max (reach, shift)) * pencil.norm_B;
  endif
  lengths = sqrt (gather (vertcat (sumsq (residual), sumsq (X))))';
  errors = lengths(:,1) ./ lengths(:,2);
  allowed = max (10 * tol, 1e-11);
  if (is_function_handle (pencil.A) && ! all (errors <= allowed * scale))
    allowed += 1000 * inaccuracy (pencil.A, pencil.n);
  endif
  good = find (errors <= allowed * scale & isfinite (d));
  squares = abs (sum (conj (Y) .* (mass * Y), 1)).';
  squares = merge (squares > 0, squares, lengths(:,2) .^ 2);
  [X, d] = deal (X(:,good) ./ sqrt (squares(good))(:)', d(good));
endfunction

## A value that is tiny beside the shift has lost digits in the sum with it.  These terms, for the values
## that have CANCELLED, make the residuals least.
function terms = corrections (pencil, BQ, Y, residual, cancelled)
  terms = zeros (size (cancelled));
  if (any (cancelled))
    BX = BQ * Y(:,cancelled);
    terms(cancelled) = gather (dot (BX, residual(:,cancelled)) ./ sumsq (BX));
    terms = merge (pencil.is_hermitian, real (terms), terms);
  endif
endfunction

## A full matrix gives the same bits as a function that multiplies or solves with it.
function Y = by_columns (factors, X)
  if (issparse (factors{1}))
    Y = __gpu__ ("eigs:apply", factors, X);
  else
    Y = __gpu__ ("eigs:apply", {@(x) __gpu__("eigs:apply", factors, x), "times"}, X);
  endif
endfunction

## IMAGE is A Q, or for a solver (A - sigma B) \ B Q.  MASS is Q' B Q.
function [Y, d] = projected_pairs (pencil, Q, BQ, image, mass, is_solver)
  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");
  hermitian_mass = (mass + mass') / 2;
  [root, is_indefinite] = chol (hermitian_mass);
  if (is_solver)
    [products, gram] = gather (Q' * image, Q' * Q);
    quotient = pencil.sigma * eye (columns (Q)) + inv (gram \ products);
    stiffness = mass * quotient;
  elseif (is_indefinite || norm (mass - hermitian_mass, 1) > sqrt (eps) * norm (mass, 1))
    quotient = gather (BQ' * BQ) \ gather (BQ' * image);
  else
    stiffness = gather (Q' * image);
    quotient = mass \ stiffness;
  endif
  if (pencil.is_hermitian && ! is_indefinite)
    stiffness = (root' \ stiffness) / root;
    stiffness = merge (isfinite (stiffness + stiffness'), (stiffness + stiffness') / 2, 0);
    [Y, ~] = eig (stiffness);
    d = real (dot (Y, stiffness * Y, 1))(:); # These quotients keep the digits of small values beside large ones.
    Y = root \ Y;
  else
    [Y, d] = eig (merge (isfinite (quotient), quotient, 0), "vector");
    if (pencil.is_hermitian && all (abs (imag (d)) <= sqrt (eps) * abs (d)))
      d = real (d);
    endif
  endif
endfunction

## Of a conjugate pair, Octave gives the lower first if there is a shift.
function order = choose (d, pencil, counts)
  merit = eigs_merit (pencil.sigma, pencil.is_real) (d);
  [~, order] = sortrows ([-merit, imag(d) * merge(ischar (pencil.sigma), -1, 1)]);
  order = order(unique ([1:min(counts(end), end), max(end - sum (counts(1:end-1)), 0) + 1:end]));
endfunction

## How far the user's function F is from linear, relative to its results.  It may work in single
## precision or iterate, and no residual can then be smaller.
function relative = inaccuracy (f, n)
  x = __gpu__ ("eigs:random", n, 2, 0);
  y = __gpu__ ("eigs:apply", {f, "times"}, horzcat (x, sum (x, 2)));
  relative = min (gather (norm (y * [1; 1; -1]) / norm (y, "fro")), 1e-5);
endfunction
