Feature: The New item form

  Background:
    Given I start "../../demo/app.py" with the window "Stockroom"
    And I am signed in

  Scenario Outline: It refuses a bad <field>
    When I click "Add"
    And I fill in:
      | Name     | Quantity   | Price   |
      | Blue mug | <quantity> | <price> |
    And I click "Save"
    Then I should see "<message>"
    And I should not see "Item saved"

    Examples:
      | field    | quantity | price | message                            |
      | quantity | a few    | 8.50  | the quantity is not a whole number |
      | price    | 12       | cheap | the price is not an amount         |
