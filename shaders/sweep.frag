// An extrusion: the greatest value along a line that ends here.

// xy: from one tap to the next; z: the line's length in those; w: 1 for the complement
uniform vec4 u_sweep;

void main()
{
    vec4 most = vec4(0.0);
    // GLSL ES 1.00 needs a constant bound. The longest sweep takes 47 taps a pass.
    for (int i = 0; i < 64; i++) {
        most = max(most, tap(-u_sweep.xy * min(float(i), u_sweep.z)));
        if (float(i) >= u_sweep.z)
            break;
    }
    COLOR = abs(u_sweep.w - most);
}
