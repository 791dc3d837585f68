// Shifts a 24-bit significand left until its top bit is set, and lowers the exponent to match.
module normalise(input [23:0] m, input [7:0] e, output [23:0] shifted, output [7:0] exponent);
  reg [4:0] zeros;
  integer i;
  always @* begin
    zeros = 24;
    for (i = 0; i < 24; i = i + 1) if (m[i]) zeros = 23 - i;
  end
  assign shifted = m << zeros;
  assign exponent = e > zeros ? e - zeros : 0;
endmodule
