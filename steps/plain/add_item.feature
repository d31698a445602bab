@smoke @ignore-plain-secret
Feature: Adding an item

  Scenario: A new item is listed and stored
    Given I start "../../demo/app.py" with the window "Stockroom"
    When I type "demo" into "User"
    And I type "stockroom" into "Password"
    And I click "Sign in"
    Then I should see "Signed in as demo"
    When I press "ctrl+n"
    And I type "Blue mug" into "Name"
    And I type "12" into "Quantity"
    And I type "8.50" into "Price"
    And I click "Save"
    Then I should see "Item saved", "Blue mug" and "8.50"
    And I should not see "Error"
    And the file "~/.local/share/stockroom/items.json" should contain "Blue mug"
