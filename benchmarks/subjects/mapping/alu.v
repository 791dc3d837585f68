// A 16-bit arithmetic and logic unit with zero and carry flags.
module alu(input [15:0] a, b, input [2:0] op, output reg [15:0] y, output reg carry, output zero);
  assign zero = y == 0;
  always @* begin
    carry = 0;
    case (op)
      0: {carry, y} = a + b;
      1: {carry, y} = a - b;
      2: y = a & b;
      3: y = a | b;
      4: y = a ^ b;
      5: y = a << b[3:0];
      6: y = a >> b[3:0];
      default: y = $signed(a) < $signed(b);
    endcase
  end
endmodule
